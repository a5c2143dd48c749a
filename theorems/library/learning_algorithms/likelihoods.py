"""Training criteria that are likelihoods."""
