"""Any game that a workbook describes."""
