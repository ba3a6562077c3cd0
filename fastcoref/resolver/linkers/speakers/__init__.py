"""Who says each quotation and turn, to whom, and what that means for the pronouns in them.

marks, tags, utterances   find the quotations, read "said Ann", and group those that have one speaker
people, voices            say whom each mention stands for, and give names to labels and to the narrator
candidates, features      list who may speak or be addressed in each utterance
model, conversation       score them, and weigh each conversation as a whole
turns                     says to whom a labelled turn is said
third_person              weighs "he" and "she" anew, now that the speakers are known
first_and_second          links "I", "we" and "you"
participants              runs all these, and makes the proposals
"""
