"""The search for proofs about variables with named laws."""
