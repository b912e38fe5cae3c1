"""The routes for players. The designer's are in `workbench/routes`."""
