"""Tests of a characteristic: alone, opposed, in secret, or called for by the GM."""
