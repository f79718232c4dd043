"""What every part needs of the machine: folders, files, the terminal and safe text."""
