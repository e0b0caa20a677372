"""Count how many small changes to rules/ the rules' own tests notice."""
