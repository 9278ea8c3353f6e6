"""Small inputs that several lessons' exercises are tried on."""

import numpy as np

# (X, y, weights). No X is square or has 2 rows, where different slips would look alike.
PROBLEMS = [
    (np.array([[1.0, 1], [1, 2], [1, 4]]), np.array([3.0, 4, 9]), np.array([1.0, 1])),
    (
        np.array([[1.0, -1, 2], [1, 0, 1], [1, 2, -1], [1, 3, 3], [1, 1, 0]]),
        np.array([12.0, 20, 31, 28, 25]),
        np.array([22.5, 2, -0.25]),
    ),
    (np.array([[1.0, -2], [1, 0], [1, 1], [1, 3]]), np.array([30.0, 22, 21, 9]), np.zeros(2)),
]

# (actual, predicted): close, always too high, and worse than guessing the mean.
PREDICTIONS = [
    (np.array([10.0, 20, 30, 40]), np.array([12.0, 19, 34, 37])),
    (np.array([15.0, 18, 22, 31, 40, 26]), np.array([20.0, 23, 27, 36, 45, 31])),
    (np.array([14.0, 20, 26, 35, 30]), np.array([33.0, 25, 21, 18, 20])),
]
