"""What a workbook means: its rows, checked against each other and compiled."""
