"""The languages: translations, and each one's way with numbers, sums and lists."""
