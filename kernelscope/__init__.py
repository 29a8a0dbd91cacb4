"""The app behind the pages. docs/architecture.md maps its folders, and says which names are public."""
