"""The designer's side of the server: versions, jobs and the diary. All of it needs the owner's key."""
