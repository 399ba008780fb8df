"""Play on a map with no rounds: walking any distance, and meeting what lives there."""
