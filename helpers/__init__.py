"""What the lessons of the regression course import."""
