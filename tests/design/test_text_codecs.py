from toolstudio.design.text_codecs import read, show


def test_spaces_around_a_choice_are_dropped_unless_it_is_quoted():
    assert read("literal-lines", 'red \n New York\n"blue "') == ["red", "New York", "blue "]
    assert show("literal-lines", ["red", "blue "]) == 'red\n"blue "'
