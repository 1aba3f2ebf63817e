"""The blind comparison: which of two fighters is more human-like?"""
