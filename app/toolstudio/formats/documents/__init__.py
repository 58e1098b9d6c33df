"""Documents for people: the spec sheet, and golden prompts as a spreadsheet."""
