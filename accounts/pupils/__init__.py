"""How pupils sign in: with their own card (`cards`), with the code on the board and then their
pictures or the teacher's word (`lesson_codes`), or at home by pictures alone (`family_devices`).
"""
