"""The files that users write: the project file, sources, the policy and the claims."""
