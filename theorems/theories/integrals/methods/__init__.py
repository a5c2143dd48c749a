"""The search for proofs about integrals."""
