"""Holds the model of IL2CPP to the C++ that IL2CPP has written for real projects."""
