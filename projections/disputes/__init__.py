"""Analysis for a dispute: statements, what would have differed, and a draft to mend it."""
