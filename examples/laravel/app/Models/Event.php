<?php

namespace App\Models;

use Illuminate\Support\Str;

class Event extends KeyedByTime
{
    protected function isValidKey(mixed $value): bool
    {
        return Str::isUlid($value);
    }
}
