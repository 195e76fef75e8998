"""Each benchmark measures its figure beside a yardstick in the same run, and checks the results."""
