"""Pictures with sliders. `base` is the mechanism; every other module holds a lesson's explorers."""
