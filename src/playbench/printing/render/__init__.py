"""Turns faces, images and text into PDF and PNG."""
