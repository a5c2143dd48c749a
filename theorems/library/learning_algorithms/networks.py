"""Perceptrons with one hidden layer."""
