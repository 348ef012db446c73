"""Lesson 10's steps around `course.tables`: get a file, choose features, and export the result."""
