"""Lesson 10's steps around `course.tables`: upload a file, choose features, save the result."""
