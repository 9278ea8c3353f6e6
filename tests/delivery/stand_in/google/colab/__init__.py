"""A stand-in for the part of Colab that the course uses."""
