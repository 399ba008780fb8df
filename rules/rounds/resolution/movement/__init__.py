"""Where creatures go in a wave, and how they get there."""
