"""What the commands do, apart from how they talk to a terminal. Not yet a public interface."""
