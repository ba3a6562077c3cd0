"""English nouns for the animals and creatures of stories, beyond those of the class ANIMAL."""

from fastcoref.languages.language import forms

RULES = forms("""
    alligator ant antelope ape ass baboon badger bat beaver bee beetle boar buffalo bull bullock butterfly
    calf camel canary carp caterpillar cheetah chick chicken chimpanzee cobra cock cockerel collie colt crab
    crane crocodile crow cub cuckoo deer doe dolphin donkey dormouse dove dragon drake duck duckling eagle
    eaglet eel elk ewe falcon fawn ferret filly finch flea fly foal gander gazelle giraffe goose gorilla
    grasshopper griffin gryphon gull hare hawk hedgehog hen heron hippopotamus hog hound hyena jackal jackdaw
    kangaroo lamb lark leopard lioness lizard lobster lynx magpie mastiff mole mongoose monster moose moth
    mule nightingale octopus ostrich otter owl ox panda panther parrot peacock penguin pigeon piglet poodle
    pup raccoon ram raven reindeer robin rooster salmon scorpion serpent shark snail spaniel sparrow spider
    squirrel stag stallion steed stork swallow swan terrier thrush tigress toad tortoise trout turtle unicorn
    viper vixen vulture walrus wasp weasel whale worm wren zebra""")
