"""From text to labels: choosing uses, writing sheets, and checking and storing answers."""
