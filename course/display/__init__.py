"""What goes on the page: figures, notes and progress bars. Nothing here knows of widgets."""
