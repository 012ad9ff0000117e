"""Which view leads to which, and what each is handed."""
