# The fewest guesses on average: 5,625 for all 1,296 codes.
# Written by `oddball solve --minimize mean`.
version: 1
title: Mastermind with the least mean
puzzle: {kind: mastermind, pegs: 4, colors: 6}
limit: 6
strategy:
  guess: 1123
  0b0w:
    guess: 4456
    0b2w:
      guess: 5545
      0b1w: 6664
      1b0w: 6665
      2b0w: {guess: 5665, 2b2w: 6565}
      3b0w: 5565
    0b3w:
      guess: 5645
      0b3w: 6564
      1b3w: 5564
      2b0w: 6644
      2b1w: {guess: 5544, 2b0w: 5664}
      2b2w: 6545
      3b0w: 6645
    0b4w: {guess: 5644, 2b2w: 6544}
    1b0w: {guess: 5555, 0b0w: 6666}
    1b1w:
      guess: 5655
      0b2w: 6566
      1b0w: 6646
      1b2w: 5566
      2b0w: 5666
      2b1w: 5554
      2b2w: 6555
      3b0w: 6655
    1b2w:
      guess: 4565
      0b2w: {guess: 5444, 3b0w: 6444}
      0b3w: {guess: 5646, 1b3w: 6654}
      0b4w: 5654
      1b1w: {guess: 4644, 1b2w: 6464}
      1b2w: {guess: 5445, 1b1w: 6546}
      1b3w: {guess: 5546, 1b3w: 6554}
      2b0w: {guess: 4544, 2b0w: 4664}
      2b1w: 6465
      2b2w: 5465
      3b0w: {guess: 4545, 2b0w: 4665}
    1b3w: {guess: 4564, 0b4w: 6445, 1b3w: 4645, 2b2w: 5464}
    2b0w:
      guess: 4555
      0b1w: 6466
      1b0w: {guess: 4444, 0b0w: 6656, 1b0w: 4666}
      1b1w: 5656
      2b0w: 6556
      2b1w: 5556
      2b2w: 5455
    2b1w:
      guess: 4565
      0b2w: 6446
      0b3w: 5454
      1b1w: 4646
      1b2w: 5466
      1b3w: 6455
      2b0w: {guess: 4445, 2b1w: 4464}
      2b1w: 4554
      2b2w: 4655
      3b0w: 4566
    2b2w:
      guess: 4546
      0b4w: 6454
      1b3w: {guess: 4465, 1b3w: 4654}
      2b2w: 5446
    3b0w:
      guess: 4545
      0b2w: 6456
      0b3w: 5456
      1b1w: {guess: 4466, 2b1w: 4656}
      1b2w: 4454
      2b0w: 4446
      2b1w: 4556
      2b2w: 4455
  0b1w:
    guess: 2445
    0b0w:
      guess: 2363
      0b1w: 6616
      0b2w: 6636
      0b3w: 3636
      1b0w: 6661
      1b1w: 3666
      1b2w: {guess: 3336, 3b0w: 6336}
      2b0w: 6366
      2b1w: 3366
    0b1w:
      guess: 3364
      0b0w: 5551
      0b1w:
        guess: 5616
        0b3w: 6551
        1b3w: 6651
        2b1w: 5651
        2b2w: 6516
        3b0w: 5516
      0b2w: {guess: 4616, 1b0w: 5536, 1b1w: 6536, 2b0w: 5636}
      0b3w: 4636
      1b0w:
        guess: 6266
        1b0w: 5561
        1b1w: 5661
        2b0w: 6561
        2b2w: 6662
        3b0w: 6262
      1b1w:
        guess: 6356
        0b2w: 4661
        1b1w: 6614
        2b1w: 3556
        2b2w: 3656
        3b0w: 5356
      1b2w: {guess: 3536, 1b1w: 6634, 2b2w: 5336}
      1b3w: 4336
      2b0w: {guess: 3566, 2b2w: 5366}
      2b1w: {guess: 3356, 2b0w: 4366}
      2b2w: {guess: 3634, 2b2w: 6334}
      3b0w: {guess: 3664, 2b0w: 3334, 2b2w: 6364}
    0b2w:
      guess: 5266
      0b0w: 4334
      0b1w:
        guess: 3534
        1b0w: 4614
        1b1w: 4551
        2b0w: 4634
        2b2w: 3354
        3b0w: 3554
      0b2w: {guess: 3654, 1b2w: 6514, 1b3w: 6534, 2b1w: 4651, 2b2w: 6354}
      0b3w: 6552
      0b4w: 6652
      1b0w: {guess: 5354, 2b0w: 4364, 2b1w: 5514, 2b2w: 5534, 3b0w: 5334}
      1b1w:
        guess: 4516
        0b3w: 5634
        1b0w: 5552
        1b2w: 3564
        1b3w: 5614
        2b1w: 4356
        2b2w: 4561
        3b0w: 4536
      1b2w: {guess: 4662, 1b1w: 6252, 2b0w: 5652}
      1b3w: 6562
      2b0w: {guess: 4262, 1b1w: 5364, 2b0w: 5252}
      2b1w: {guess: 5562, 1b1w: 6264}
      2b2w: {guess: 5662, 0b4w: 6256}
      3b0w: {guess: 5256, 2b0w: 4266, 2b1w: 5262}
    0b3w:
      guess: 4562
      0b3w: 5254
      0b4w: 6254
      1b1w: 4354
      1b3w: {guess: 4256, 1b3w: 5264}
      2b0w: {guess: 4514, 3b0w: 4534}
      2b1w: {guess: 4252, 2b0w: 4264}
      2b2w: 4652
      3b0w: 4552
    0b4w: 4254
    1b0w:
      guess: 3646
      0b0w: 5515
      0b1w: {guess: 5355, 0b0w: 2262, 1b1w: 6515, 2b2w: 5535, 3b0w: 5335}
      0b2w: {guess: 5365, 1b3w: 6535, 2b1w: 6335, 2b2w: 6355}
      0b3w: {guess: 6365, 2b0w: 6461}
      1b0w:
        guess: 3335
        1b0w: 5615
        2b0w: 3555
        3b0w: {guess: 3355, 2b2w: 3535}
      1b1w:
        guess: 5635
        0b1w: 2266
        1b0w: 2662
        1b2w: 3365
        1b3w: 3565
        2b0w: 6615
      1b2w: {guess: 6416, 1b1w: 6635}
      1b3w: 6436
      2b0w: {guess: 3635, 1b0w: 2666, 3b0w: 3655}
      2b1w: {guess: 3436, 0b2w: 6641, 1b1w: 3665}
      2b2w: {guess: 3466, 1b3w: 6346}
      3b0w: 3346
    1b1w:
      guess: 2566
      0b0w: {guess: 3344, 1b1w: 4414, 1b2w: 4434, 2b2w: 3434, 3b0w: 4344}
      0b1w:
        guess: 6434
        0b2w: 4355
        0b3w: 4641
        1b0w: 5451
        1b1w: 4335
        1b3w: 3644
        2b2w: 6344
        3b0w: 6414
      0b2w:
        guess: 4615
        0b2w: 6242
        0b4w: 6451
        1b0w: 5255
        1b3w: 5641
        3b0w: 4635
      0b3w: {guess: 6255, 1b1w: 6642}
      1b0w:
        guess: 4416
        0b2w: 5541
        1b0w: 4535
        1b2w: 3464
        2b0w: 4515
        2b1w: 4346
        2b2w: 4461
        3b0w: 4436
      1b1w:
        guess: 3456
        0b3w: 6541
        0b4w: 4365
        1b0w: 2252
        1b2w: 5461
        1b3w: 5346
        2b1w: 5416
        2b2w: 5436
      1b2w: {guess: 2652, 0b2w: 6246, 0b3w: 5265, 1b1w: 6462}
      1b3w: 6265
      2b0w: {guess: 2264, 0b2w: 3546, 1b1w: 2552}
      2b1w: {guess: 2256, 1b1w: 2664}
      2b2w: 2656
      3b0w: {guess: 2556, 2b1w: 2562}
    1b2w:
      guess: 2564
      0b2w: {guess: 4242, 1b1w: 4451}
      0b3w: {guess: 4255, 1b1w: 4642, 1b2w: 5242, 1b3w: 5452, 2b0w: 4246}
      0b4w: {guess: 5246, 0b4w: 6452, 2b2w: 5642}
      1b1w:
        guess: 3454
        0b3w: 4541
        1b1w: 4244
        1b3w: 5344
        2b1w: 5414
        2b2w: 5434
      1b2w: {guess: 4462, 0b4w: 6244, 1b1w: 5542}
      1b3w: {guess: 4265, 0b4w: 6542, 1b3w: 5462}
      2b0w: 3544
      2b1w: 2254
      2b2w: 2654
      3b0w: 2554
    1b3w: {guess: 4452, 0b4w: 5244, 2b2w: 4542}
    2b0w:
      guess: 3456
      0b1w: 2242
      0b2w: {guess: 2642, 1b1w: 2565, 1b2w: 2265, 2b0w: 2665}
      0b3w: 5345
      0b4w: 6345
      1b0w: {guess: 2255, 0b0w: 4441, 3b0w: 2555}
      1b1w:
        guess: 2646
        0b1w: 5415
        1b1w: 6441
        1b2w: 2462
        2b0w: 2655
        3b0w: 2246
      1b2w: {guess: 3345, 1b1w: 6415, 1b2w: 5435, 3b0w: 3545}
      1b3w: {guess: 3645, 1b3w: 6435}
      2b0w: {guess: 2466, 1b0w: 3444}
      2b1w: 3435
      2b2w: 3465
      3b0w: {guess: 3446, 2b0w: 3455}
    2b1w:
      guess: 2456
      0b2w: 4345
      0b3w: 5245
      0b4w: 6245
      1b1w: {guess: 4415, 0b2w: 2244, 1b3w: 5441, 2b0w: 4442, 3b0w: 4435}
      1b2w: {guess: 2644, 1b3w: 6442, 2b0w: 2542}
      2b1w: 2464
      2b2w: 2546
      3b0w: 2452
    2b2w: {guess: 2454, 0b4w: 4245, 1b3w: 5442, 2b2w: 2544}
    3b0w:
      guess: 1246
      0b2w: 2455
      0b3w: 2465
      1b0w: 3445
      1b1w: {guess: 2442, 2b0w: 2545, 3b0w: 2444}
      1b2w: 2645
      2b0w: 2245
      2b1w: 2446
  0b2w:
    guess: 2434
    0b0w:
      guess: 5511
      2b0w: 6611
      3b0w: {guess: 5611, 2b2w: 6511}
    0b1w:
      guess: 3551
      0b1w: {guess: 6216, 2b2w: 6612, 3b0w: 6212}
      0b2w: {guess: 5612, 1b1w: 6316, 1b3w: 6215, 2b2w: 5216, 3b0w: 5212}
      0b3w: {guess: 5316, 2b0w: 5215, 2b2w: 6315}
      0b4w: 5315
      1b0w: {guess: 4611, 1b1w: 6261}
      1b1w: {guess: 3316, 0b2w: 5261, 1b1w: 6512, 1b2w: 6361, 3b0w: 3616}
      1b2w: {guess: 3315, 1b1w: 5512, 1b2w: 5361, 3b0w: 3615}
      2b0w: {guess: 3361, 1b0w: 4511, 1b1w: 6251, 3b0w: 3661}
      2b1w: {guess: 3516, 0b2w: 5251, 0b4w: 6351}
      2b2w: {guess: 3515, 0b4w: 5351}
      3b0w: {guess: 3351, 2b1w: 3561, 3b0w: 3651}
    0b2w:
      guess: 3541
      0b1w: 6362
      0b2w:
        guess: 5362
        0b2w: 4216
        1b0w: 4212
        1b1w: 4612
        2b2w: 6352
        3b0w: 5352
      0b3w: {guess: 4215, 2b0w: 4316}
      0b4w: 4315
      1b0w: {guess: 3266, 2b1w: 3362, 2b2w: 3662, 3b0w: 3262}
      1b1w:
        guess: 3265
        1b2w: 3352
        1b3w: 3652
        2b0w: 4261
        2b1w: 3252
        2b2w: 3256
        3b0w: 3255
      1b2w: {guess: 4251, 1b3w: 4512, 2b0w: 4361}
      1b3w: 4351
      2b0w: {guess: 3552, 0b1w: 6241, 3b0w: 3562}
      2b1w: {guess: 5241, 2b0w: 6341}
      2b2w: 5341
      3b0w: {guess: 3341, 3b0w: 3641}
    0b3w:
      guess: 3245
      0b3w: 4362
      0b4w: 4352
      1b1w: 4341
      1b2w: 6342
      1b3w: 5342
      2b0w: 4241
      2b1w: {guess: 3342, 3b0w: 3642}
      2b2w: 3542
      3b0w: {guess: 3242, 3b0w: 3246}
    0b4w: 4342
    1b0w:
      guess: 2516
      0b1w: 3331
      0b2w: {guess: 3631, 2b1w: 5331, 2b2w: 6331, 3b0w: 6631}
      0b3w: 5631
      1b1w: {guess: 3531, 1b0w: 6411, 1b1w: 5411, 3b0w: 5531}
      1b2w: {guess: 2251, 1b1w: 6531, 2b0w: 2661, 3b0w: 2261}
      1b3w: 2651
      2b0w: 2212
      2b1w: {guess: 2215, 1b2w: 2551, 2b1w: 2612}
      2b2w: {guess: 2561, 1b3w: 2615}
      3b0w: {guess: 2216, 2b0w: 2515, 2b1w: 2512, 3b0w: 2616}
    1b1w:
      guess: 5236
      0b0w: 4411
      0b1w: 3314
      0b2w:
        guess: 3514
        0b2w: 2641
        1b1w: 6412
        1b2w: {guess: 2541, 1b1w: 3461}
        1b3w: 3451
        2b1w: 6314
        2b2w: 3415
        3b0w: 3614
      0b3w: {guess: 2355, 2b0w: 2362, 3b0w: 2352}
      0b4w: 2365
      1b0w: {guess: 2241, 1b1w: 4331}
      1b1w:
        guess: 5314
        0b3w: 4631
        0b4w: 4531
        1b0w: 3332
        1b2w: 3416
        2b0w: 6214
        2b1w: 5412
      1b2w: {guess: 2366, 0b2w: 3532, 0b3w: 3632, 0b4w: 6632, 1b2w: 6332}
      1b3w: {guess: 2356, 0b4w: 6532}
      2b0w: {guess: 3232, 1b0w: 5214}
      2b1w: {guess: 3235, 1b2w: 5532, 1b3w: 5332, 2b0w: 6232}
      2b2w: {guess: 5632, 1b3w: 6235}
      3b0w:
        guess: 3236
        2b0w: {guess: 5232, 3b0w: 5235}
        3b0w: 6236
    1b2w:
      guess: 4235
      0b2w: 3441
      0b3w: {guess: 2342, 1b2w: 3462, 3b0w: 2346}
      0b4w: 3452
      1b1w: {guess: 4314, 2b1w: 4412}
      1b2w: 3264
      1b3w: {guess: 2345, 0b4w: 3254}
      2b0w: 4214
      2b1w: {guess: 4332, 3b0w: 4632}
      2b2w: 4532
      3b0w: {guess: 4232, 3b0w: 4236}
    1b3w: {guess: 3244, 2b2w: 3442}
    2b0w:
      guess: 2325
      0b1w: {guess: 3431, 3b0w: 6431}
      0b2w: 5431
      1b0w: {guess: 2461, 1b3w: 2614, 2b2w: 2416}
      1b1w: {guess: 2214, 1b0w: 2636, 1b2w: 2451, 2b2w: 2412, 3b0w: 2514}
      1b2w: {guess: 2536, 2b0w: 2232, 2b1w: 2632, 3b0w: 2236}
      1b3w: 2532
      2b0w: {guess: 2336, 1b0w: 2415}
      2b1w: {guess: 2535, 2b0w: 2332, 3b0w: 2635}
      2b2w: 2235
      3b0w: 2335
    2b1w:
      guess: 2354
      0b2w: 4431
      0b3w: {guess: 3432, 3b0w: 6432}
      0b4w: 5432
      1b1w: {guess: 2441, 1b2w: 3414}
      1b2w: {guess: 3234, 3b0w: 6234}
      1b3w: 5234
      3b0w: 2364
    2b2w: {guess: 2344, 0b4w: 4432, 1b3w: 4234}
    3b0w:
      guess: 2324
      1b2w: {guess: 2435, 3b0w: 2436}
      1b3w: 2432
      2b0w: 2414
      2b1w: {guess: 2534, 3b0w: 2634}
      2b2w: 2234
      3b0w: 2334
  0b3w:
    guess: 2345
    0b1w: {guess: 3611, 2b1w: 6211}
    0b2w:
      guess: 3612
      0b4w: 6231
      1b1w: {guess: 4211, 3b0w: 5211}
      1b2w: 3231
      1b3w: 3261
      2b0w: {guess: 3411, 3b0w: 3511}
      2b2w: 3216
      3b0w: 3212
    0b3w:
      guess: 3412
      0b3w: 5231
      0b4w: 4231
      1b2w: 3251
      2b2w: 3214
      3b0w: 3512
    1b0w: {guess: 2611, 2b0w: 3311, 2b1w: 6311, 3b0w: 2211}
    1b1w:
      guess: 2461
      0b2w: 3312
      0b3w: 6312
      1b0w: 5311
      1b1w: 4311
      2b0w: {guess: 2231, 2b0w: 2511}
      2b1w: 2631
      3b0w: 2411
    1b2w:
      guess: 3215
      0b3w: 2431
      0b4w: 2531
      1b2w: 4312
      1b3w: 5312
      2b1w: 3241
    2b0w: {guess: 2316, 2b1w: 2331, 2b2w: 2361, 3b0w: 2312}
    2b1w: {guess: 2314, 2b1w: 2351}
    3b0w: {guess: 2315, 2b1w: 2341}
  0b4w: {guess: 2311, 2b2w: 3211}
  1b0w:
    guess: 1445
    0b0w:
      guess: 2626
      0b0w: 3333
      0b1w: {guess: 3363, 2b2w: 6333}
      0b2w: 6363
      1b0w: 3633
      1b1w: {guess: 3663, 2b2w: 6633, 3b0w: 6663}
      1b2w: 6222
      2b0w: 2222
      2b2w: {guess: 6226, 2b2w: 6622}
      3b0w: {guess: 2226, 2b0w: 6626, 2b2w: 2622}
    0b1w:
      guess: 3566
      0b0w: {guess: 2224, 2b2w: 4222}
      0b1w: {guess: 4622, 1b0w: 4333, 1b3w: 6224, 2b0w: 5222, 2b2w: 2624}
      0b2w: {guess: 5333, 0b0w: 6624, 1b0w: 5622, 2b0w: 4633, 3b0w: 5353}
      0b3w: {guess: 5633, 1b3w: 6353, 3b0w: 5653}
      0b4w: 6653
      1b0w: {guess: 2522, 1b1w: 4226, 3b0w: 5522}
      1b1w:
        guess: 5533
        0b0w: 4626
        1b0w: {guess: 5226, 1b3w: 6522}
        1b1w: 4363
        1b2w: 3353
        3b0w: 5553
      1b2w:
        guess: 6553
        0b2w: 5626
        1b1w: 4663
        1b2w: 5363
        2b1w: 3653
        3b0w: 6533
      1b3w: 5663
      2b0w: {guess: 3553, 0b0w: 6166, 1b0w: 2526, 1b1w: 5526, 3b0w: 3533}
      2b1w: {guess: 5563, 1b1w: 6526}
      2b2w: 6563
      3b0w: 3563
    0b2w:
      guess: 1656
      0b0w: 4224
      0b1w: {guess: 4522, 1b3w: 5224, 2b0w: 4533, 2b1w: 5524, 2b2w: 2524}
      0b2w: {guess: 4563, 1b2w: 6524}
      0b3w: 6164
      1b0w: {guess: 4353, 1b0w: 4624, 3b0w: 4553}
      1b1w: {guess: 4526, 1b3w: 5624}
      1b2w: 4166
      1b3w: 5166
      2b0w: 4653
      2b1w: 5156
      2b2w: 6156
    0b3w:
      guess: 4156
      1b1w: 4524
      1b3w: 5164
      2b1w: {guess: 4164, 2b0w: 5154}
      2b2w: 6154
    0b4w: 4154
    1b0w:
      guess: 3466
      0b0w:
        guess: 2225
        2b0w: 5525
        3b0w: {guess: 2525, 2b2w: 5225}
      0b1w: {guess: 2625, 2b1w: 6525, 2b2w: 6225, 3b0w: 5625}
      0b2w: 6625
      0b3w: 6343
      0b4w: 6643
      1b0w: 2422
      1b1w: {guess: 3343, 0b1w: 6422}
      1b2w: {guess: 3643, 1b3w: 6433}
      2b0w: {guess: 1666, 0b0w: 3433, 1b0w: 2426}
      2b1w: 6426
      2b2w: 6463
      3b0w: 3463
    1b1w:
      guess: 6165
      0b0w: {guess: 2424, 0b2w: 4343, 1b1w: 4433, 2b2w: 4422, 3b0w: 4424}
      0b1w:
        guess: 3543
        0b1w: 4426
        0b2w: 5422
        1b2w: 5453
        1b3w: 5433
        2b0w: 4643
        2b2w: {guess: 3453, 1b3w: 5343}
        3b0w: 5543
      0b2w: {guess: 5426, 1b2w: 5643}
      0b3w: 1556
      0b4w: 1656
      1b0w: {guess: 4225, 1b0w: 4463, 1b1w: 6424, 3b0w: 4525}
      1b1w: {guess: 5463, 0b3w: 4625, 1b3w: 6543, 2b2w: 6453}
      1b2w: 1664
      1b3w: 1566
      2b0w: 5155
      2b1w: 6146
      3b0w: {guess: 5165, 2b2w: 6155}
    1b2w:
      guess: 4165
      0b2w: 5424
      0b3w: 1554
      0b4w: 1654
      1b1w: {guess: 4453, 2b2w: 4543}
      1b2w: 6144
      1b3w: {guess: 1564, 0b4w: 5146}
      2b0w: 4144
      2b1w: 4146
      3b0w: 4155
    1b3w: 5144
    2b0w:
      guess: 5165
      0b0w: {guess: 3443, 3b0w: 4443}
      0b1w: 6443
      0b2w: 1646
      1b0w: 2425
      1b1w: {guess: 1466, 1b1w: 6425}
      1b2w: 1555
      1b3w: 1655
      2b0w: 5425
      2b1w: 1665
      2b2w: 1565
    2b1w:
      guess: 1456
      0b3w: 5145
      0b4w: 6145
      1b1w: {guess: 4425, 1b2w: 5443}
      1b2w: 1644
      2b1w: 1464
      2b2w: 1546
    2b2w: {guess: 1454, 0b4w: 4145, 2b2w: 1544}
    3b0w:
      guess: 1455
      2b0w: {guess: 1444, 3b0w: 1446}
      2b1w: 1645
      2b2w: 1545
      3b0w: 1465
  1b1w:
    guess: 1415
    0b0w:
      guess: 2663
      0b2w: {guess: 3222, 3b0w: 3322}
      0b3w: {guess: 3226, 1b3w: 6322, 3b0w: 3326}
      0b4w: 6326
      1b1w: {guess: 2322, 0b2w: 3233}
      1b2w: {guess: 2326, 0b3w: 6233, 1b3w: 3622}
      1b3w: 3626
      2b0w: {guess: 2233, 3b0w: 2333}
      2b1w: 3263
      2b2w: 6263
      3b0w: {guess: 2263, 2b1w: 2633, 3b0w: 2363}
    0b1w:
      guess: 4233
      0b1w:
        guess: 2621
        0b2w: 3166
        0b3w: 6162
        1b2w: 2166
        1b3w: 2162
        3b0w: 6621
      0b2w: {guess: 3522, 1b2w: 5326, 2b2w: 5322, 3b0w: 3526}
      0b3w: {guess: 2324, 2b1w: 3624, 3b0w: 6324}
      0b4w: 3324
      1b0w: {guess: 2221, 0b1w: 6136, 3b0w: 6221}
      1b1w: {guess: 2563, 0b2w: 3136, 2b2w: 2653, 3b0w: 2553}
      1b2w:
        guess: 3224
        0b2w: 2353
        0b3w: 2643
        1b2w: 4326
        1b3w: 4322
        2b1w: 4324
      1b3w: 2343
      2b0w: {guess: 5263, 2b1w: 2253, 2b2w: 6253, 3b0w: 5253}
      2b1w: {guess: 2533, 1b1w: 6243, 1b3w: 3253, 2b0w: 2243}
      2b2w: 3243
      3b0w: {guess: 4243, 2b0w: 5233, 3b0w: 4263}
    0b2w:
      guess: 6152
      0b2w: {guess: 2543, 0b2w: 4221, 0b4w: 5324, 1b3w: 3524, 2b2w: 5243}
      0b3w: {guess: 2521, 2b0w: 4621, 2b2w: 5221, 3b0w: 5521}
      0b4w: 5621
      1b0w: {guess: 3144, 2b2w: 4134, 3b0w: 3134}
      1b1w: {guess: 3164, 0b2w: 4253, 1b3w: 4136, 2b0w: 2144, 2b2w: 3146}
      1b2w: {guess: 2146, 2b0w: 5136, 2b2w: 2164}
      1b3w: 6521
      2b0w: {guess: 2142, 1b0w: 6161, 1b1w: 6134, 3b0w: 4142}
      2b1w: {guess: 3156, 1b1w: 4162}
      2b2w: {guess: 2156, 1b3w: 5162}
      3b0w: {guess: 2152, 2b0w: 6142, 3b0w: 5152}
    0b3w:
      guess: 2154
      0b4w: 4521
      1b1w: {guess: 5161, 2b0w: 4141, 2b1w: 6141, 3b0w: 4161}
      1b3w: 5142
      2b0w: {guess: 5151, 3b0w: 6151}
      2b1w: 5134
      2b2w: 4152
      3b0w: 3154
    0b4w: {guess: 4151, 2b2w: 5141}
    1b0w:
      guess: 3613
      0b1w: {guess: 2325, 3b0w: 5325}
      0b2w: {guess: 1262, 0b2w: 6325, 3b0w: 1266}
      0b3w: 1366
      0b4w: 1336
      1b0w: {guess: 3225, 0b2w: 2443, 2b0w: 3424, 2b1w: 3422, 3b0w: 3525}
      1b1w: {guess: 2433, 0b1w: 1662, 0b3w: 3325, 1b2w: 3426, 3b0w: 2463}
      1b2w: 1636
      2b0w: 3625
      2b2w: 6313
      3b0w: {guess: 3313, 2b0w: 6613}
    1b1w:
      guess: 3155
      0b1w:
        guess: 1264
        0b3w: {guess: 2421, 3b0w: 4421}
        0b4w: 6421
        1b3w: 1642
        2b0w: 1661
        2b1w: 1242
        2b2w: 1246
        3b0w: 1244
      0b2w:
        guess: 1346
        0b4w: 4613
        1b1w: 1562
        1b2w: 4313
        1b3w: 1634
        2b1w: 1334
        2b2w: 1364
        3b0w: 1344
      0b3w: {guess: 1536, 0b3w: 5313, 0b4w: 5613, 1b3w: 6513}
      0b4w: 5513
      1b0w: {guess: 6111, 3b0w: 6116}
      1b1w: {guess: 1256, 0b2w: 4325, 1b1w: 2453, 2b2w: 1652, 3b0w: 1252}
      1b2w: {guess: 1356, 0b3w: 3513, 2b0w: 1552}
      2b0w: 2165
      2b1w: 6135
      2b2w: 5135
      3b0w: {guess: 3135, 2b0w: 2155, 3b0w: 3165}
    1b2w:
      guess: 1561
      0b2w: {guess: 2145, 1b1w: 4114, 2b1w: 4135, 3b0w: 3145}
      0b3w: {guess: 4116, 2b2w: 6114}
      0b4w: 5116
      1b1w: {guess: 1254, 0b2w: 4111, 0b3w: 4513, 0b4w: 5421, 3b0w: 1354}
      1b2w: 5111
      2b0w: {guess: 1534, 2b1w: 1542}
      2b1w: 1641
      2b2w: 1651
      3b0w: 1551
    1b3w: {guess: 1541, 0b4w: 5114}
    2b0w:
      guess: 1365
      0b2w: {guess: 3413, 3b0w: 4413}
      0b3w: 6413
      1b0w: 1442
      1b1w: {guess: 1611, 0b0w: 3425, 1b0w: 1434, 3b0w: 1616}
      1b2w: 1436
      2b0w: {guess: 1255, 1b1w: 1462}
      2b1w: 1535
      2b2w: 1635
      3b0w: {guess: 1335, 2b0w: 1265, 3b0w: 1355}
    2b1w:
      guess: 1461
      0b2w: 5115
      0b3w: 6115
      1b1w: {guess: 1245, 0b3w: 5413, 3b0w: 1345}
      1b2w: 1516
      1b3w: 1614
      2b0w: {guess: 1452, 1b1w: 1511}
      3b0w: 1441
    2b2w: {guess: 1451, 0b4w: 4115, 1b3w: 1514}
    3b0w:
      guess: 1461
      1b1w: 1515
      1b2w: 1615
      2b0w: 1435
      2b1w: 1414
      2b2w: 1416
      3b0w: 1411
  1b2w:
    guess: 1415
    0b1w:
      guess: 2136
      0b3w: {guess: 3221, 3b0w: 3321}
      0b4w: {guess: 3621, 2b2w: 6321}
      1b2w: 2321
      1b3w: 3162
      2b1w: 3132
      2b2w: 6132
      3b0w: 2132
    0b2w:
      guess: 3142
      0b3w: 5321
      0b4w: 4321
      1b1w: {guess: 2161, 2b1w: 6131}
      1b2w: 3521
      1b3w: 2134
      2b0w: {guess: 3131, 3b0w: 3161}
      2b1w: 5132
      2b2w: 4132
      3b0w: 3152
    0b3w:
      guess: 3141
      2b0w: 2151
      2b1w: 5131
      2b2w: 4131
      3b0w: {guess: 2141, 2b0w: 3151}
    1b0w:
      guess: 1236
      0b3w: 2313
      0b4w: 2613
      1b2w: {guess: 2213, 3b0w: 3213}
      1b3w: {guess: 1362, 0b4w: 6213}
      2b1w: 1332
      2b2w: 1632
      3b0w: 1232
    1b1w:
      guess: 1631
      0b2w: {guess: 2513, 2b0w: 2112, 2b1w: 4213, 2b2w: 5213}
      0b3w: {guess: 2116, 2b2w: 6112}
      0b4w: 3116
      1b1w: {guess: 1342, 0b2w: 2111, 0b3w: 2135, 0b4w: 3421, 3b0w: 1352}
      1b2w: 3111
      2b0w: {guess: 1234, 2b1w: 1532}
      2b1w: 1261
      2b2w: 1361
      3b0w: 1331
    1b2w:
      guess: 1251
      0b2w: 3114
      0b3w: {guess: 2114, 2b2w: 4112}
      0b4w: 5112
      2b0w: 1341
      2b1w: 1531
      3b0w: {guess: 1241, 2b0w: 1351}
    2b0w:
      guess: 1261
      0b2w: 2413
      1b1w: 1432
      1b2w: 1316
      1b3w: 1612
      2b0w: {guess: 1235, 1b1w: 1311}
      2b1w: 1212
      2b2w: 1216
      3b0w: 1211
    2b1w:
      guess: 1314
      1b1w: 2115
      1b2w: 3115
      1b3w: 1431
      2b0w: 1512
      3b0w: 1214
    3b0w: {guess: 1215, 2b1w: 1412, 3b0w: 1315}
  1b3w: {guess: 1231, 0b4w: 3112, 1b3w: 1312, 2b2w: 2131}
  2b0w:
    guess: 1245
    0b1w:
      guess: 3166
      0b1w: 2323
      0b2w: {guess: 2623, 2b1w: 6323}
      0b3w: 6623
      1b0w: 3323
      1b1w: 3623
      1b2w: 6133
      2b0w: 3133
      2b2w: 6163
      3b0w: 3163
    0b2w:
      guess: 3426
      0b1w: {guess: 5133, 3b0w: 5153}
      0b2w: {guess: 5163, 2b0w: 4133, 2b2w: 6153}
      0b3w: 4163
      1b0w: {guess: 2122, 1b0w: 3153}
      1b1w: {guess: 2523, 1b1w: 6122, 2b1w: 5323, 3b0w: 5523}
      1b2w: {guess: 5623, 2b0w: 4323, 2b2w: 6523}
      1b3w: 4623
      2b0w: {guess: 2126, 1b0w: 3523, 3b0w: 6126}
      2b1w: {guess: 2423, 3b0w: 4423}
      2b2w: 6423
      3b0w: 3423
    0b3w:
      guess: 4162
      0b2w: 5423
      1b1w: 4523
      1b2w: {guess: 2124, 2b0w: 5126}
      1b3w: 6124
      2b0w: {guess: 4153, 1b1w: 5122}
      2b1w: 4124
      2b2w: 4126
      3b0w: 4122
    0b4w: 5124
    1b0w:
      guess: 1161
      0b0w: {guess: 2223, 3b0w: 3223}
      0b1w: 6223
      1b0w: 1333
      1b1w: 1633
      2b0w: {guess: 1363, 3b0w: 1663}
      2b2w: 1116
      3b0w: {guess: 1111, 2b0w: 1166}
    1b1w:
      guess: 1356
      0b1w: 4223
      0b2w: {guess: 3143, 1b0w: 5223, 3b0w: 4143}
      0b3w: 6143
      1b0w: 1114
      1b1w: {guess: 1433, 1b0w: 1622, 1b1w: 1164}
      1b2w: {guess: 1463, 2b0w: 1533}
      1b3w: 1563
      2b0w: {guess: 1151, 1b0w: 1626}
      2b1w: 1553
      2b2w: 1653
      3b0w: {guess: 1156, 2b0w: 1353}
    1b2w:
      guess: 1436
      0b1w: {guess: 2125, 3b0w: 5125}
      0b2w: 6125
      0b3w: 5143
      1b0w: 1522
      1b1w: 1154
      1b2w: 1624
      2b0w: {guess: 1422, 2b0w: 1526, 3b0w: 1424}
      2b1w: 1453
      3b0w: 1426
    1b3w: {guess: 1524, 1b3w: 4125}
    2b0w:
      guess: 3164
      0b1w: 1222
      0b2w: 1226
      0b3w: {guess: 1343, 3b0w: 1443}
      0b4w: 1643
      1b0w: {guess: 1115, 3b0w: 1155}
      1b1w: 1141
      1b2w: 1146
      2b0w: {guess: 1144, 2b0w: 1165}
    2b1w: {guess: 1625, 1b1w: 1543, 2b0w: 1224, 3b0w: 1525}
    2b2w: 1425
    3b0w: {guess: 1145, 2b0w: 1225}
  2b1w:
    guess: 1245
    0b1w: {guess: 3113, 3b0w: 6113}
    0b2w:
      guess: 3126
      1b1w: {guess: 4113, 3b0w: 5113}
      1b2w: 2133
      1b3w: 2163
      2b0w: 2121
      2b1w: 6121
      3b0w: 3122
    0b3w: {guess: 3124, 1b2w: 2153, 2b0w: 5121, 2b1w: 4121}
    1b0w: {guess: 1136, 1b2w: 1313, 1b3w: 1613, 3b0w: 1131}
    1b1w:
      guess: 1162
      1b1w: {guess: 1413, 3b0w: 1513}
      1b2w: 1326
      1b3w: 1621
      2b0w: {guess: 1134, 1b1w: 1322}
      3b0w: 1112
    1b2w:
      guess: 1324
      0b4w: 2143
      1b1w: 1152
      1b2w: 3125
      2b0w: 1521
      2b1w: 1421
    2b0w: {guess: 1263, 1b1w: 1135, 2b0w: 1221, 3b0w: 1233}
    2b1w: {guess: 1253, 1b1w: 1142, 1b3w: 1325}
    3b0w: 1243
  2b2w:
    guess: 1213
    0b4w: 3121
    1b3w: {guess: 1132, 1b3w: 1321}
    2b2w: 2113
  3b0w:
    guess: 1245
    0b2w:
      guess: 2123
      3b0w: {guess: 3123, 3b0w: 6123}
    0b3w: {guess: 4123, 3b0w: 5123}
    1b0w:
      guess: 1113
      3b0w: {guess: 1133, 3b0w: 1163}
    1b1w:
      guess: 1162
      1b1w: 1323
      1b2w: 1623
      2b0w: 1153
      2b1w: 1121
      2b2w: 1126
      3b0w: 1122
    1b2w: {guess: 1124, 2b0w: 1523, 2b1w: 1423}
    2b0w: {guess: 1143, 2b0w: 1223}
    2b1w: 1125
