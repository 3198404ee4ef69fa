"""Text to data, with the place of every value kept from the first parse."""
