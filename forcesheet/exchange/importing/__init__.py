"""From uploaded files to characters: `uploads` reads and checks, and `action` stores."""
