"""Homework on paper. A sheet itself is stored beside the assignments, in `assignments.sheets`.

choosing   the questions for one child, and the facts to show the way to
wording    what a sheet says, in the family's language
making     which sheets a week needs, each made once
printing   the PDF, with the teacher's key
marking    the wrong answers, from which the record and the homework follow
"""
