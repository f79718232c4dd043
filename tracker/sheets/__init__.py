"""The one text notation for a sheet, shared by commands, party files and stat-block readers."""
