"""The viewers' points, tonight's and of all time, for each channel."""
