"""What people and programs are shown: sentences, drawings, replies and files."""
