AllCops:
  TargetRubyVersion: 3.1
  NewCops: enable
