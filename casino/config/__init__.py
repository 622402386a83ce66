"""What the settings are made from: the environment, the data folder and this machine."""
