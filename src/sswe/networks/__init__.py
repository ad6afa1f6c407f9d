"""The Keras networks and their trainer. Only this package imports TensorFlow."""
