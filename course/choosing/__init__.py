"""Are there clusters, and how many? Lesson 06 explains the ideas behind `suggest_k`."""
