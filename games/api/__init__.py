"""The REST API, with a module for each resource. It calls the same actions as the pages.

base       who may call it, and paging; errors gives every refusal one shape
resources  what all resources share; shapes makes fields from the games' own declarations
"""
