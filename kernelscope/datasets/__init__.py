"""All built-in data."""
