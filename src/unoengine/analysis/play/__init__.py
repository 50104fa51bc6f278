"""Playing a simulation's games into columns of numbers: in Python or on the kernel, here or in workers."""
