"""Who says each quotation and turn, to whom, and what that means for the pronouns in them.

participants                 runs all the others, in this order, and makes the proposals
marks, tags, utterances      find the quotations, read "said Ann", and group those that have one speaker
people, voices               say whom each mention stands for, and give names to labels and to the narrator
candidates, features         list who may speak or be addressed in each utterance
model, conversation, parties score them, weigh each conversation as a whole, and choose
first_and_second, turns      link "I", "we" and "you"
third_person, referents      weigh "he" and "she" anew, now that the speakers are known
quotes                       makes the records of the quotations and turns
script, ranker, links        are what these share: lists of words, a network, and the kinds of link
"""
