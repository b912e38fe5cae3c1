"""Works out the type of every value, and turns functions into typed steps."""
