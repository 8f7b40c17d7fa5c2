# An egg breaks if it is dropped from above some floor. Two eggs find that floor among 100 in 14 drops,
# as 14 + 13 + ... + 1 reaches 105 and 13 + ... + 1 only 91.
version: 1
title: Two eggs and a hundred floors
puzzle:
  kind: custom
  let: {floors: 100}
  hidden:
    safe: range(floors + 1) # The highest floor that an egg survives; 0 if there is none.
  questions:
    drop:
      with:
        floor: range(1, floors + 1)
      outcomes: {breaks: floor > safe, survives: else}
  lives: {breaks: 2}
limit: 14
strategy:
  ask: drop 14
  breaks:
    ask: drop 1
    breaks: 0
    survives:
      ask: drop 2
      breaks: 1
      survives:
        ask: drop 3
        breaks: 2
        survives:
          ask: drop 4
          breaks: 3
          survives:
            ask: drop 5
            breaks: 4
            survives:
              ask: drop 6
              breaks: 5
              survives:
                ask: drop 7
                breaks: 6
                survives:
                  ask: drop 8
                  breaks: 7
                  survives:
                    ask: drop 9
                    breaks: 8
                    survives:
                      ask: drop 10
                      breaks: 9
                      survives:
                        ask: drop 11
                        breaks: 10
                        survives:
                          ask: drop 12
                          breaks: 11
                          survives: {ask: drop 13, breaks: 12, survives: 13}
  survives:
    ask: drop 27
    breaks:
      ask: drop 15
      breaks: 14
      survives:
        ask: drop 16
        breaks: 15
        survives:
          ask: drop 17
          breaks: 16
          survives:
            ask: drop 18
            breaks: 17
            survives:
              ask: drop 19
              breaks: 18
              survives:
                ask: drop 20
                breaks: 19
                survives:
                  ask: drop 21
                  breaks: 20
                  survives:
                    ask: drop 22
                    breaks: 21
                    survives:
                      ask: drop 23
                      breaks: 22
                      survives:
                        ask: drop 24
                        breaks: 23
                        survives:
                          ask: drop 25
                          breaks: 24
                          survives: {ask: drop 26, breaks: 25, survives: 26}
    survives:
      ask: drop 39
      breaks:
        ask: drop 28
        breaks: 27
        survives:
          ask: drop 29
          breaks: 28
          survives:
            ask: drop 30
            breaks: 29
            survives:
              ask: drop 31
              breaks: 30
              survives:
                ask: drop 32
                breaks: 31
                survives:
                  ask: drop 33
                  breaks: 32
                  survives:
                    ask: drop 34
                    breaks: 33
                    survives:
                      ask: drop 35
                      breaks: 34
                      survives:
                        ask: drop 36
                        breaks: 35
                        survives:
                          ask: drop 37
                          breaks: 36
                          survives: {ask: drop 38, breaks: 37, survives: 38}
      survives:
        ask: drop 50
        breaks:
          ask: drop 40
          breaks: 39
          survives:
            ask: drop 41
            breaks: 40
            survives:
              ask: drop 42
              breaks: 41
              survives:
                ask: drop 43
                breaks: 42
                survives:
                  ask: drop 44
                  breaks: 43
                  survives:
                    ask: drop 45
                    breaks: 44
                    survives:
                      ask: drop 46
                      breaks: 45
                      survives:
                        ask: drop 47
                        breaks: 46
                        survives:
                          ask: drop 48
                          breaks: 47
                          survives: {ask: drop 49, breaks: 48, survives: 49}
        survives:
          ask: drop 60
          breaks:
            ask: drop 51
            breaks: 50
            survives:
              ask: drop 52
              breaks: 51
              survives:
                ask: drop 53
                breaks: 52
                survives:
                  ask: drop 54
                  breaks: 53
                  survives:
                    ask: drop 55
                    breaks: 54
                    survives:
                      ask: drop 56
                      breaks: 55
                      survives:
                        ask: drop 57
                        breaks: 56
                        survives:
                          ask: drop 58
                          breaks: 57
                          survives: {ask: drop 59, breaks: 58, survives: 59}
          survives:
            ask: drop 69
            breaks:
              ask: drop 61
              breaks: 60
              survives:
                ask: drop 62
                breaks: 61
                survives:
                  ask: drop 63
                  breaks: 62
                  survives:
                    ask: drop 64
                    breaks: 63
                    survives:
                      ask: drop 65
                      breaks: 64
                      survives:
                        ask: drop 66
                        breaks: 65
                        survives:
                          ask: drop 67
                          breaks: 66
                          survives: {ask: drop 68, breaks: 67, survives: 68}
            survives:
              ask: drop 77
              breaks:
                ask: drop 70
                breaks: 69
                survives:
                  ask: drop 71
                  breaks: 70
                  survives:
                    ask: drop 72
                    breaks: 71
                    survives:
                      ask: drop 73
                      breaks: 72
                      survives:
                        ask: drop 74
                        breaks: 73
                        survives:
                          ask: drop 75
                          breaks: 74
                          survives: {ask: drop 76, breaks: 75, survives: 76}
              survives:
                ask: drop 84
                breaks:
                  ask: drop 78
                  breaks: 77
                  survives:
                    ask: drop 79
                    breaks: 78
                    survives:
                      ask: drop 80
                      breaks: 79
                      survives:
                        ask: drop 81
                        breaks: 80
                        survives:
                          ask: drop 82
                          breaks: 81
                          survives: {ask: drop 83, breaks: 82, survives: 83}
                survives:
                  ask: drop 90
                  breaks:
                    ask: drop 85
                    breaks: 84
                    survives:
                      ask: drop 86
                      breaks: 85
                      survives:
                        ask: drop 87
                        breaks: 86
                        survives:
                          ask: drop 88
                          breaks: 87
                          survives: {ask: drop 89, breaks: 88, survives: 89}
                  survives:
                    ask: drop 95
                    breaks:
                      ask: drop 91
                      breaks: 90
                      survives:
                        ask: drop 92
                        breaks: 91
                        survives:
                          ask: drop 93
                          breaks: 92
                          survives: {ask: drop 94, breaks: 93, survives: 94}
                    survives:
                      ask: drop 99
                      breaks:
                        ask: drop 96
                        breaks: 95
                        survives:
                          ask: drop 97
                          breaks: 96
                          survives: {ask: drop 98, breaks: 97, survives: 98}
                      survives:
                        ask: drop 100
                        breaks: 99
                        survives: 100
