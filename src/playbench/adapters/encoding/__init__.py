"""What every adapter needs: views as vectors of one length, and moves as numbers."""
