"""Pictures with sliders. `base` and `controls` are the mechanism; the rest are explorers."""
