"""The record of a show: enough to give its F again, to keep its score, and to report on it."""
