# kata: expect wrong-answer
print(0)
