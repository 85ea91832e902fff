# kata: expect wrong-answer
print(*[int(input()) // 2] * 2)
