"""From people's files to data: folders and ZIPs, tables, series, graphs and texts."""
